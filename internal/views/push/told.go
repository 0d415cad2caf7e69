package push

import (
	"slices"
	"strings"

	"tttd/internal/views/call"
)

// endedCallsKept is how many ended calls a device's list of pushed or seen calls remembers, as a
// call can lapse and return, such as over a restart.
const endedCallsKept = 20

// A toldList has the ids of the calls that are not to be pushed to a device again, the oldest
// first.
type toldList []string

func parseTold(stored string) toldList { return strings.Fields(stored) }

func (told toldList) String() string { return strings.Join(told, " ") }

func (told toldList) has(c call.Call) bool { return slices.Contains(told, c.ID) }

// with returns the list with the added calls at its end. Of the ids that are not among the current
// calls, it keeps only the newest endedCallsKept.
func (told toldList) with(added, current []call.Call) toldList {
	isCurrent := map[string]bool{}
	for _, c := range current {
		isCurrent[c.ID] = true
	}
	var ended, standing toldList
	for _, id := range told {
		if isCurrent[id] {
			standing = append(standing, id)
		} else {
			ended = append(ended, id)
		}
	}
	for _, c := range added {
		standing = append(standing, c.ID)
	}
	return slices.Concat(ended[max(0, len(ended)-endedCallsKept):], standing)
}
