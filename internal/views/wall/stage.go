package wall

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tttd/protocol"
	"tttd/room"
)

// If another game is waiting, a game leaves the wall resultTime after its end, or turnTime after it
// came on.
const resultTime, turnTime = 4 * time.Second, 20 * time.Second

// A stage is the set of games that the wall shows. Each game keeps its position on the screen while
// it is worth watching.
type stage struct {
	places []place
	// leftAt has when each room last left the wall, for the rooms that could be shown again.
	leftAt map[string]time.Time
	// changedAt is when a game last left the wall. Without a pause after that, one waiting game
	// would chase the other games off one after another.
	changedAt time.Time
}

type place struct {
	room           string
	since, endedAt time.Time
}

func (s *stage) shows(code string) bool {
	return slices.ContainsFunc(s.places, func(p place) bool { return p.room == code })
}

func (s *stage) rooms() (codes []string) {
	for _, p := range s.places {
		codes = append(codes, p.room)
	}
	return codes
}

// choose returns the games to show on the wall, at most size of them, in the order of their
// positions on the screen.
func (s *stage) choose(rooms []room.Record, size int, at *moment) (shown []room.Record) {
	begun := map[string]room.Record{}
	for _, r := range rooms {
		// If a seat has changed hands since its game ended, the wall would name the wrong winner.
		if r.Status() == protocol.StatusPlaying || r.Game.Result != nil && r.Finishers == r.SeatedIDs() {
			begun[r.Code] = r
		}
	}
	if s.leftAt == nil {
		s.leftAt = map[string]time.Time{}
	}
	maps.DeleteFunc(s.leftAt, func(code string, _ time.Time) bool { return begun[code].Code == "" })

	s.rotate(begun, s.queue(rooms, at.now), size, at.now)
	othersWait := len(s.queue(rooms, at.now)) > 0
	for _, p := range s.places {
		shown = append(shown, begun[p.room])
		if othersWait {
			at.endsBy(p.givesWayAt(s.changedAt))
		}
	}
	return shown
}

// queue returns the games in play that are not shown, the longest-waiting game first.
func (s *stage) queue(rooms []room.Record, now time.Time) (queue []place) {
	for _, r := range rooms {
		if r.Status() == protocol.StatusPlaying && !s.shows(r.Code) {
			queue = append(queue, place{room: r.Code, since: now})
		}
	}
	slices.SortStableFunc(queue, func(a, b place) int { return s.leftAt[a.room].Compare(s.leftAt[b.room]) })
	return queue
}

func (s *stage) rotate(begun map[string]room.Record, queue []place, size int, now time.Time) {
	before := s.places[:min(size, len(s.places))]
	free, changedAt := size-len(before), s.changedAt
	s.places = nil
	for _, p := range before {
		r, stillThere := begun[p.room]
		if p.endedAt = cmp.Or(p.endedAt, now); r.Game.Result == nil {
			p.endedAt = time.Time{}
		}
		wanted := len(queue) > free || !p.endedAt.IsZero() && len(queue) > 0
		if r.Featured && p.endedAt.IsZero() {
			p.since = now // the host's game keeps its place
		}
		if stillThere && (!wanted || now.Before(p.givesWayAt(changedAt))) {
			s.places = append(s.places, p)
			continue
		}
		s.leftAt[p.room], s.changedAt = now, now
		if len(queue) > 0 {
			s.places, queue = append(s.places, queue[0]), queue[1:]
		}
	}
	s.places = append(s.places, queue[:min(len(queue), size-len(s.places))]...)
}

func (p *place) givesWayAt(stageChangedAt time.Time) time.Time {
	if !p.endedAt.IsZero() {
		return p.endedAt.Add(resultTime)
	}
	return slices.MaxFunc([]time.Time{p.since.Add(turnTime), stageChangedAt.Add(resultTime)}, time.Time.Compare)
}
