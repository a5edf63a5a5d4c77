package added

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// levelCodes has the letter of each level, from sandbox.LogError on.
const levelCodes = "embldr"

// log writes a line to the run's log, if its level is shown.
func log(e *rt.Env, level sandbox.Level, line string) {
	if level <= e.Host.LogLevel {
		e.Print(line)
		e.Print("\n")
	}
}

func declareLog(t *table) {
	t.define("writeToLog", "writeToLog([level, ]message): writes a line to the run's log. The levels e, m and b (the usual one) "+
		"are shown; l, d and r need --log-level. An unknown level or null logs nothing.",
		spec{params: "s s", call: writeToLog}).Prints().Example(`writeToLog('e', 'no stock')`, "undefined")
	printing := func(end string) spec {
		return spec{params: " s+", call: func(a args) value.Value {
			for i := range a.values {
				a.e.Print(a.text(i))
			}
			a.e.Print(end)
			return js.Undefined
		}}
	}
	t.define("print", "Writes its arguments to the run's log, with nothing between.", printing("")).Prints().Example(`print('a', 1)`, "undefined")
	t.define("println", "The same as print, and ends the line.", printing("\n")).Prints().Example(`println('a', 1)`, "undefined")
	t.define("Alert", "Gives an empty text. It shows a dialog only in Kettle's designer.",
		spec{params: " s+", result: rt.String.Type(), call: func(args) value.Value { return value.OfString("") }}).Example(`Alert('done').length`, "0")
}

func writeToLog(a args) value.Value {
	level, last := sandbox.LogBasic, len(a.values)-1
	if last > 0 {
		code := strings.ToLower(a.text(0))
		i := strings.Index(levelCodes, code)
		if len(code) != 1 || i < 0 {
			return js.Undefined
		}
		level = sandbox.LogError + sandbox.Level(i)
	}
	if !a.values[last].IsNull() {
		log(a.e, level, a.text(last))
	}
	return js.Undefined
}
