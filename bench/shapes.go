package main

// This file has the tables whose shape, and not their script, is the hard part.

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

const sensors = 499

func init() {
	wide := []string{"Id"}
	for i := range sensors {
		wide = append(wide, "Sensor"+strconv.Itoa(i+1))
	}
	tables["readings"] = table{wide, readings}
	tables["tickets"] = table{[]string{"Id", "Subject", "Body", "Minutes"}, ticket}
}

func readings(r *rand.Rand, id int) []string {
	row := []string{strconv.Itoa(id)}
	for range sensors {
		row = append(row, strconv.Itoa(r.IntN(10_000)))
	}
	return row
}

var ticketWords = strings.Fields("заказ счёт доставка 注文 請求書 配送 주문 배송 παραγγελία Rückgabe façture order")

// ticket has text that is mostly beyond ASCII, with quotes, commas and line breaks in it.
func ticket(r *rand.Rand, id int) []string {
	words := func(count int) string {
		some := make([]string, count)
		for i := range some {
			some[i] = ticketWords[r.IntN(len(ticketWords))]
		}
		return strings.Join(some, " ")
	}
	body := words(2) + ",\n" + words(1+r.IntN(6)) + ` "` + words(2) + "\"\n" + words(1)
	return []string{strconv.Itoa(id), `"` + words(1) + `" ` + words(2), body, strconv.Itoa(r.IntN(600))}
}
