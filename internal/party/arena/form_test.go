package arena

import (
	"fmt"
	"testing"
)

func TestPointsDoubleAfterTwoWinsUntilAGameIsNotWon(t *testing.T) {
	outcomes := map[rune]Outcome{'W': Won, 'L': Lost, 'D': Drawn, 'E': DrawnEarly, 'V': Void, 'M': Missed}
	for games, want := range map[string]string{
		"WW": "4 2", "WWW": "8 3", "WWD": "6 0", "WWDW": "8 1", "WWLW": "6 1", "DD": "2 0", "EEEE": "0 0", "WWE": "4 0", "WWVMW": "8 3",
	} {
		var f Form
		for _, letter := range games {
			f.Add(Game{Outcome: outcomes[letter]})
		}
		if got := fmt.Sprint(f.Points, f.Streak); got != want {
			t.Errorf("the points and streak after %s: got %s, want %s", games, got, want)
		}
	}
}
