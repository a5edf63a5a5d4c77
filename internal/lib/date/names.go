package date

import "strings"

// MonthNames and WeekdayNames are in English. The week starts on Monday.
var (
	MonthNames   = [...]string{"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"}
	WeekdayNames = [...]string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}
)

// NumberOf returns the place, from 1, of the name that a word of three or more letters starts in any case, or 0.
func NumberOf(names []string, word string) int {
	if len(word) < 3 {
		return 0
	}
	for i, name := range names {
		if name[2] == word[2]|0x20 && len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return i + 1
		}
	}
	return 0
}
