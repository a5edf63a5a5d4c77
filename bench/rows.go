package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// table is a kind of input.
type table struct {
	columns []string
	row     func(r *rand.Rand, id int) []string
}

var tables = map[string]table{
	"customers": {[]string{
		"Id", "FirstName", "LastName", "FirmName", "AddressLine1", "City", "State", "PostalCode", "PurchaseDate",
		"Account", "Qty", "Price", "Discount",
	}, customer},
	"scores":   {[]string{"Id", "Contestant", "City", "State", "Born", "Skill", "Judge1", "Judge2", "Judge3", "Judge4", "Judge5"}, score},
	"listings": {[]string{"text"}, listing},
	"orders":   {[]string{"CustomerName", "Product"}, order},
	"requests": {[]string{"Id", "Line"}, request},
	"baskets":  {[]string{"Id", "Basket"}, basket},
}

// The names are put together from syllables. A few have letters beyond ASCII, as real data does.
var (
	openings = strings.Fields("Al Bri Cor Des El Fen Gal Hol Is Jor Kel Lun Mar Nor Or Pel Quil Ros Sel Tam Ul Ver Wyn Zé")
	endings  = strings.Fields("a an der ette ia in is o ren sa ton wen")
	places   = strings.Fields("barrow brook combe field gate holm mere moss ridge stead whistle wick")
	trades   = []string{"Kites", "Anvils", "Paper", "Freight", "Looms", "Bread, Butter", `12" Pipe`, "Glass", "Seeds", "Rope"}
	streets  = strings.Fields("St Ave Rd Way Row Lane")
	cities   = [][2]string{
		{"Austin", "TX"}, {"Boston", "MA"}, {"Denver", "CO"}, {"Portland", "OR"}, {"San José", "CA"},
		{"Chicago", "IL"}, {"Salt Lake City", "UT"}, {"Albany", "NY"}, {"Miami", "FL"}, {"Tulsa", "OK"},
	}
)

func customer(r *rand.Rand, id int) []string {
	pick := func(words []string) string { return words[r.IntN(len(words))] }
	firm, city := "", cities[r.IntN(len(cities))]
	if r.IntN(10) < 6 {
		firm = pick(openings) + pick(places) + " " + pick(trades)
	}
	postalCode := fmt.Sprintf("%05d", r.IntN(100_000))
	if r.IntN(2) == 0 {
		postalCode += fmt.Sprintf("-%04d", r.IntN(10_000))
	}
	return []string{
		strconv.Itoa(id), pick(openings) + pick(endings), pick(openings) + pick(places), firm,
		fmt.Sprintf("%d %s%s %s", 1+r.IntN(9999), pick(openings), pick(places), pick(streets)),
		city[0], city[1], postalCode,
		fmt.Sprintf("%d-%02d-%02d", 2015+r.IntN(10), 1+r.IntN(12), 1+r.IntN(28)),
		fmt.Sprintf("%015d", r.Int64N(1e15))[r.IntN(4):],
		strconv.Itoa(1 + r.IntN(40)), fmt.Sprintf("%d.%02d", 1+r.IntN(999), r.IntN(100)), fmt.Sprintf("0.%02d", 5*r.IntN(7)),
	}
}

// order has a list of one to ten products in one cell.
func order(r *rand.Rand, _ int) []string {
	pick := func(words []string) string { return words[r.IntN(len(words))] }
	products := make([]string, 1+r.IntN(10))
	for i := range products {
		products[i] = "Product " + strconv.Itoa(1+r.IntN(5000))
	}
	return []string{pick(openings) + pick(endings) + " " + pick(openings) + pick(places), strings.Join(products, ", ")}
}

var skills = strings.Fields("singing dancing magic juggling comedy acrobatics mime ventriloquism")

// score is a contestant and five marks from 4 to 10, so that about half have an average of 7 or more.
func score(r *rand.Rand, id int) []string {
	pick := func(words []string) string { return words[r.IntN(len(words))] }
	city := cities[r.IntN(len(cities))]
	row := []string{
		strconv.Itoa(id), pick(openings) + pick(endings) + " " + pick(openings) + pick(places), city[0], city[1],
		fmt.Sprintf("%d-%02d-%02d", 1960+r.IntN(45), 1+r.IntN(12), 1+r.IntN(28)), pick(skills),
	}
	for range 5 {
		row = append(row, strconv.Itoa(4+r.IntN(7)))
	}
	return row
}

// listing is a line of a report in which every fifth or so starts a property.
func listing(r *rand.Rand, _ int) []string {
	pick := func(words []string) string { return words[r.IntN(len(words))] }
	if r.IntN(5) == 0 {
		return []string{fmt.Sprintf("Property Code: MCX-%05d", r.IntN(100_000))}
	}
	return []string{fmt.Sprintf("%d bedrooms and %d baths at %d %s%s %s in %s",
		1+r.IntN(6), 1+r.IntN(3), 1+r.IntN(9999), pick(openings), pick(places), pick(streets), cities[r.IntN(len(cities))][0])}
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
