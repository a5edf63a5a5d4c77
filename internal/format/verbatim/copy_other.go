//go:build !amd64 || purego

package verbatim

// Copy copies text into the capacity of room and reports true, unless the text holds a suspect.
func Copy(room []byte, text string, s *Suspects) bool {
	return s.Clears(text) && copy(room[:len(text)], text) == len(text)
}
