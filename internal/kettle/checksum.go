package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

func init() {
	register(translator{types: []string{"CheckSum"}, stateless: true, errorCode: "CheckSum001", translate: checkSum})
}

func checkSum(s *step) {
	algorithm, form := strings.ToUpper(s.Text("checksumtype")), strings.ToLower(s.Text("resultType"))
	if !slices.Contains([]string{"CRC32", "ADLER32", "MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512"}, algorithm) {
		s.refuse("the checksum "+algorithm, "")
	}
	code, f := call("checksum", scriptQuote(algorithm), s.summed()), newField(s.now(s.Text("resultfieldName")), kString)
	switch compatible := s.BoolOr("compatibilityMode", true) && !s.hop; {
	case strings.HasSuffix(algorithm, "32"):
		code, f = call("asInteger", code), counter(f.name)
	case form == "binary":
		code, f.kind = "((String) "+code+")?.decodeHex()", kBinary
	case form != "hexadecimal":
		code = "((String) " + code + ")?.decodeHex()?.collect { it & 255 }?.join('-')"
	case compatible:
		s.refuse("a checksum in compatibility mode", "in compatibility mode its digits depend on the host's character set")
	default:
		code = "(String) " + code
	}
	s.groovy(assignment(s.create(f), code))
}

// summed returns the text that goes into a checksum. Versions differ in how they spell values, and null.
func (s *step) summed() string {
	method := "BYTES"
	if !s.hop && s.BoolOr("oldChecksumBehaviour", true) {
		method = "PENTAHO_STRINGS"
	}
	method = cmp.Or(s.Text("evaluationMethod"), method)
	var names []string
	for _, e := range s.All("fields/field") {
		names = append(names, e.Text("name"))
	}
	if len(names) == 0 {
		if names = s.fields.names(); s.fields.open {
			s.refuse("a checksum of fields that aren't known", "it sums all the fields, which aren't known, so it must list them")
		}
	}
	parts := []string{s.groovyText(s.Text("separator|fieldSeparatorString"))}
	for _, name := range names {
		o := s.operand(name)
		if o.kind == kBinary {
			s.refuse("a checksum of a binary field", "the field %s is binary", diag.Quote(o.name))
		}
		code := o.javaText().exactly()
		if method == "PENTAHO_STRINGS" {
			code = o.as(kString).exactly()
		}
		if method != "BYTES" {
			code = call("nvl", code, "'null'")
		}
		parts = append(parts, code)
	}
	code := call("joined", parts...)
	if prefix, suffix := s.Text("prefix"), s.Text("suffix"); prefix+suffix != "" {
		code = call("joined", "''", s.groovyText(prefix), code, s.groovyText(suffix))
	}
	return code
}
