// Package usage is FOCUS's formats, which a Master File calls USAGE: what each holds, how a value is shown in
// it, and how dates are spelled.
package usage

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Kind says how a format's values are stored.
type Kind uint8

// The kinds. A legacy date is Text, Integer or Decimal with a Layout.
const (
	Text     Kind = iota + 1 // A, AnV, TX, STRING
	Integer                  // I
	Float                    // F
	Double                   // D
	Decimal                  // P, M, X
	Date                     // a smart date: a count of days, months or quarters, or one component
	DateTime                 // H
)

// The widest formats.
const (
	MaxText   = 32767
	maxNumber = 44
)

// Format is a parsed format.
type Format struct {
	Name string
	Kind Kind
	// Width is a count of characters, or 0 where there is no limit.
	Width, Places int
	// Varying marks text whose trailing blanks count, and Unrounded a decimal that keeps all its places.
	Varying, Unrounded bool
	// options holds a number's display options.
	options option
	Layout
	// Clock is how a date-time is shown.
	Clock *Clock
}

// IsLegacyDate reports whether the format holds the digits of a date as text or as a number.
func (f Format) IsLegacyDate() bool { return f.Parts != "" && f.Kind != Date }

// IsNumber reports whether the format is I, F, D, P, M or X.
func (f Format) IsNumber() bool { return f.Kind >= Integer && f.Kind <= Decimal }

// Must returns a format that is known to be good.
func Must(name string) Format {
	f, err := Parse(name)
	if err != nil {
		panic(err)
	}
	return f
}

var sized = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(TX|[AIFDPMX])(\d{1,6})(?:\.(\d{0,2}))?(.*)$`)
})

// Parse reads a format such as A17, P12.2, YYMD, I8MDYY or HYYMDS.
func Parse(name string) (Format, error) {
	f := Format{Name: name, Layout: Layout{Window: DefaultWindow}}
	var fault string
	switch m := sized().FindStringSubmatch(name); {
	case name == "STRING":
		f.Kind, f.Varying = Text, true
	case m != nil:
		fault = f.parseSized(m[1], m[2], m[3], m[4])
	case strings.HasPrefix(name, "H"):
		f.Kind = DateTime
		if f.Clock = parseClock(name[1:]); f.Clock == nil {
			fault = "a date-time format is like HYYMDS, HMDYYIA, HHIS or H17"
		}
	case f.parseLayout(name) && f.Unit() != NoUnit:
		f.Kind = Date
	default:
		fault = "formats are like A20, A20V, TX50, I8, D12.2, F8.2, P12.2, YYMD, I8YYMD and HYYMDS"
	}
	if fault != "" {
		return f, fmt.Errorf("%s is not a supported format: %s", diag.Quote(name), fault)
	}
	return f, nil
}

var kindByLetter = map[string]Kind{"A": Text, "TX": Text, "I": Integer, "F": Float, "D": Double, "P": Decimal, "M": Decimal, "X": Decimal}

func (f *Format) parseSized(letter, width, places, rest string) (fault string) {
	f.Kind, f.Unrounded = kindByLetter[letter], letter == "M" || letter == "X"
	f.Width, _ = strconv.Atoi(width)
	f.Places, _ = strconv.Atoi(places)
	widest := maxNumber
	if f.Kind == Text {
		widest = MaxText
	}
	switch {
	case f.Width < 1 || f.Width > widest:
		return fmt.Sprintf("the width must be from 1 to %d", widest)
	case f.Kind == Text && places != "":
		return "text has no decimal places"
	case f.Places >= f.Width:
		return "the width must be greater than the number of decimal places"
	case letter == "TX" && (rest == "" || rest == "F"):
		f.Width, f.Varying = 0, true // the number is only how wide a report shows it
	case letter == "A" && (rest == "" || rest == "V"):
		f.Varying = rest == "V"
	case strings.Contains("AIP", letter) && strings.ContainsAny(rest, "YTJ"):
		if !f.parseLayout(rest) || f.Unit() == NoUnit {
			return "the date options are like YYMD, MDY or YYM"
		}
		if f.Width < f.Digits() {
			return fmt.Sprintf("the date has %d digits", f.Digits())
		}
	case f.Kind == Text:
		return "text takes only V or date options"
	case strings.Trim(rest, numberOptions) != "":
		return "the display options are " + strings.Join(strings.Split(numberOptions, ""), " ")
	default:
		for _, letter := range rest {
			f.options |= 1 << strings.IndexRune(numberOptions, letter)
		}
	}
	return ""
}
