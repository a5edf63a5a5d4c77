package main

// This file has the inputs whose cells have a structure of their own.

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

func init() {
	tables["requests"] = table{[]string{"Id", "Line"}, request}
	tables["baskets"] = table{[]string{"Id", "Basket"}, basket}
}

// request has a line of a web server's log.
func request(r *rand.Rand, id int) []string {
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	return []string{strconv.Itoa(id), fmt.Sprintf(`10.%d.%d.%d - %s [%02d/Mar/2024:%02d:%02d:%02d +0000] "%s /%s/%s?id=%d HTTP/1.1" %s %d`,
		r.IntN(256), r.IntN(256), r.IntN(256), pick("-", "-", "guest"), 1+r.IntN(28), r.IntN(24), r.IntN(60), r.IntN(60),
		pick("GET", "GET", "POST"), pick(places...), pick(places...), r.IntN(100_000), pick("200", "200", "404", "500"), r.IntN(100_000))}
}

// basket has a JSON object with one to four items.
func basket(r *rand.Rand, id int) []string {
	items := make([]string, 1+r.IntN(4))
	for i := range items {
		items[i] = fmt.Sprintf(`{"sku":"S%d","qty":%d,"cents":%d}`, r.IntN(10_000), 1+r.IntN(9), 1+r.IntN(99_999))
	}
	return []string{strconv.Itoa(id), fmt.Sprintf(`{"buyer":{"name":"%s","city":"%s"},"gift":%t,"items":[%s]}`,
		openings[r.IntN(len(openings))]+endings[r.IntN(len(endings))], cities[r.IntN(len(cities))][0], r.IntN(5) == 0, strings.Join(items, ","))}
}
