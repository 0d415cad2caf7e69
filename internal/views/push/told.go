package push

import (
	"slices"
	"strings"

	"tttd/internal/views/call"
)

// endedCallsKept is how many calls a device remembers after they have ended, as one can lapse and return, such as over a restart.
const endedCallsKept = 20

// A toldList has the ids of the calls that are not to be pushed to a device again, the oldest first.
type toldList []string

func parseTold(stored string) toldList { return strings.Fields(stored) }

func (told toldList) String() string { return strings.Join(told, " ") }

func (told toldList) has(c call.Call) bool { return slices.Contains(told, c.ID) }

// with returns the list with some calls added. It forgets the oldest of the ids that are not among the current calls.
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
