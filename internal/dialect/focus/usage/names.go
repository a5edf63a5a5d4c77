package usage

// Naming says whether and how a month or a weekday is shown as a word.
type Naming struct{ On, Upper, Full bool }

// Append appends an English name.
func (n Naming) Append(dst []byte, name string) []byte {
	if !n.Full {
		name = name[:3]
	}
	if !n.Upper {
		return append(dst, name...)
	}
	for i := range len(name) {
		dst = append(dst, name[i]&^0x20)
	}
	return dst
}
