package winnerstays

import (
	"slices"

	"tttd/protocol"
)

const queueShown = 10

func (m *mode) Show(frame *protocol.State) {
	state := stateOf(m.room.Record())
	frame.Rotation, frame.Queue, frame.Queued = protocol.WinnerStays, []protocol.Player{}, new(len(state.Queue))
	frame.Run, frame.BestRun = m.runView(state.Run, frame), m.runView(state.Best, frame)
	roster := protocol.Roster{}
	for _, name := range m.room.SeatNames("") {
		roster.Add(name)
	}
	for place, player := range state.Queue {
		// Look up even those who are not shown, so that the room hears if the host removes them.
		who := m.room.Named(player)
		if place < queueShown {
			who.Name = roster.Add(who.Name)
			frame.Queue = append(frame.Queue, who)
		}
	}
}

func (m *mode) runView(r run, frame *protocol.State) *protocol.Run {
	if r.Wins == 0 {
		return nil
	}
	who := m.room.Named(r.Player)
	if held := m.room.Record().MarksOf(r.Player); len(held) > 0 {
		who.Name = frame.Seats.Of(held[0]).Name
	}
	return &protocol.Run{Player: r.Player, Name: who.Name, Appearance: who.Appearance, Wins: r.Wins}
}

func (m *mode) Greet(welcome *protocol.Welcome) {
	welcome.Place = slices.Index(stateOf(m.room.Record()).Queue, welcome.Player) + 1
}

// Committed sends a new welcome to each spectator whose place in the queue has changed.
func (m *mode) Committed() {
	before, now := m.announcedQueue, stateOf(m.room.Record()).Queue
	if slices.Equal(before, now) {
		return
	}
	m.announcedQueue = now
	for _, s := range m.room.Sessions() {
		if len(s.Marks) == 0 && slices.Index(before, s.Player) != slices.Index(now, s.Player) {
			m.room.Welcome(s)
		}
	}
}
