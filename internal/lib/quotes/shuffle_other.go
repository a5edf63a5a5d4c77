//go:build !amd64 || purego

package quotes

func canShuffle(string) bool { return false }

func shuffleDoubled([]byte, string) int { return 0 }
func shuffleHalved([]byte, string) int  { return 0 }
