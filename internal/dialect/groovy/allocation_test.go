package groovy_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy"
	"github.com/rowsmith/rowsmith/internal/script/exec/exectest"
)

func TestTheUsualRowAllocatesNothing(t *testing.T) {
	rows := [][]string{
		{"FirstName", "LastName", "FirmName", "AddressLine1", "City", "PostalCode", "Account", "Qty", "Price", "Discount"},
		{"Alder", "Quillmoss", "Kites", "14 Heron Way", "Austin", "78701-2210", "4000123412341234", "3", "19.99", "0.05"},
	}
	scripts := map[string]string{
		"a lookup table":          `def names = [Austin: 'TX']; data.State = names[data.City] ?: '??'`,
		"a closure":               `int sum = 0; data.Account.eachWithIndex { c, i -> sum += c.toInteger() * i }; data.Sum = sum`,
		"a table that may change": `def names = [Austin: 'TX']; data.State = names.get(data.FirmName, '??')`,
		"a chain of closures":     `data.Words = data.AddressLine1.tokenize().collect { it.toUpperCase() }.findAll { it != 'WAY' }.unique().sort().join('|')`,
		"a map's views":           `def m = [a: data.City]; data.N = m.keySet().size() + m.values().count { it } + m.entrySet().size()`,
		"every field":             `for (k in data.keySet()) data[k] = data[k].trim(); data.each { k, v -> if (v == '') data[k] = k }`,
		"computed names":          `def names = data.keySet(); for (k in names) data[k] = data[k].trim(); data.N = data.count { k, v -> v }`,
		"an object":               `class Line { int qty; def twice() { 2 * qty } }; def l = new Line(qty: data.Qty); l.qty += 1; data.N = l.twice()`,
		"a stream":                `data.Words = data.AddressLine1.tokenize().stream().filter { it != 'Way' }.map(String::toUpperCase).sorted().collect(java.util.stream.Collectors.joining(' '))`,
		"a closure that is kept":  `def prefix(p) { return { s -> p + s } }; data.City = prefix(data.Qty)(data.City)`,
		"a method reference":      `def n = [:]; for (w in data.AddressLine1.split(' ')) n.merge(w, 1, Integer::sum); data.N = n.size()`,
		"sets":                    `def words = data.AddressLine1.tokenize(); data.N = words.toSet().size() + new TreeSet(words).size()`,
		"a parse that fails":      `try { data.N = data.City?.toInteger() + 1 } catch (e) { data.N = 0 }; try { Date.parse('yyyy', data.City) } catch (e) { }`,
		"a digest":                `data.Sum = java.security.MessageDigest.getInstance('MD5').digest(data.Account.bytes).encodeHex().toString()`,
		"a method":                `def net(p, q) { (p * q / 7).setScale(2, BigDecimal.ROUND_HALF_UP) }; data.Net = "${net(data.Price, data.Qty)} USD"`,
	}
	for _, path := range []string{"../../../examples/spectrum/address.groovy", "../../../bench/workloads/money/script.groovy"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		scripts[filepath.Base(filepath.Dir(path))] = string(text)
	}
	for name, script := range scripts {
		program, err := groovy.Compile(&diag.Source{Name: name, Text: script}, groovy.Options{Input: schemaOf(t, rows)})
		if err != nil {
			t.Fatal(err)
		}
		exectest.AllocatesNothing(t, name, program, rows[1])
	}
}
