package record

// This file lets what is known of a column travel between the processes of one run.

import (
	"bytes"
	"cmp"
	"encoding/gob"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
)

func toGob(v any) ([]byte, error) {
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(v)
	return encoded.Bytes(), err
}

func fromGob(encoded []byte, v any) error { return gob.NewDecoder(bytes.NewReader(encoded)).Decode(v) }

type sentPattern struct {
	Text, Locale, Zone string
	Marks              spelling.Marks
	FirstYear          int
}

// GobEncode gives what the pattern was compiled from.
func (p *Pattern) GobEncode() ([]byte, error) {
	sent := sentPattern{Text: p.Text, Locale: p.region.Locale.Tag(), Marks: p.region.Marks, FirstYear: p.region.FirstYear}
	if p.region.Zone != nil {
		sent.Zone = p.region.Zone.Name()
	}
	return toGob(sent)
}

// GobDecode compiles the pattern again.
func (p *Pattern) GobDecode(encoded []byte) error {
	var sent sentPattern
	err := fromGob(encoded, &sent)
	region := Region{Marks: sent.Marks, FirstYear: sent.FirstYear}
	if err == nil {
		region.Locale, err = locale.Parse(sent.Locale)
	}
	if err == nil && sent.Zone != "" {
		region.Zone, err = date.LoadZone(sent.Zone)
	}
	if err != nil {
		return err
	}
	compiled, err := NewPattern(sent.Text, region)
	if err == nil {
		*p = *compiled
	}
	return err
}

type sentFit struct {
	Saw                       uint16
	Whole, Scale              int
	Wide, Zoned, Local, Nanos bool
	Item                      *Fit
	Members                   []sentMember
}

type sentMember struct {
	Name  string
	Line  int64
	Place int
	Fit   *Fit
}

// GobEncode gives all that the Fit has seen.
func (f *Fit) GobEncode() ([]byte, error) {
	sent := sentFit{f.saw, f.whole, f.scale, f.wide, f.zoned, f.local, f.nanos, f.item, nil}
	for _, m := range f.members {
		sent.Members = append(sent.Members, sentMember{m.name, m.line, m.place, m.fit})
	}
	return toGob(sent)
}

// GobDecode is the reverse of GobEncode.
func (f *Fit) GobDecode(encoded []byte) error {
	var sent sentFit
	err := fromGob(encoded, &sent)
	*f = Fit{sent.Saw, sent.Whole, sent.Scale, sent.Wide, sent.Zoned, sent.Local, sent.Nanos, sent.Item, nil}
	for _, m := range sent.Members {
		f.members = append(f.members, fitMember{m.Name, m.Line, m.Place, cmp.Or(m.Fit, &Fit{})})
	}
	return err
}

type sentQuantities struct {
	Fit                 *Fit
	Long, Marked, Comma bool
}

// GobEncode gives all that the Quantities has seen.
func (q *Quantities) GobEncode() ([]byte, error) {
	return toGob(sentQuantities{&q.Fit, q.long, q.marked, q.comma})
}

// GobDecode is the reverse of GobEncode.
func (q *Quantities) GobDecode(encoded []byte) error {
	var sent sentQuantities
	err := fromGob(encoded, &sent)
	*q = Quantities{*cmp.Or(sent.Fit, &Fit{}), sent.Long, sent.Marked, sent.Comma}
	return err
}
