package room

// What everyone is shown of a queue and of the runs.

import (
	"cmp"
	"maps"

	"tttd/protocol"
)

const queueShown = 10

// names has those of a table's people who have no seat, by id. It is never changed once it is shared.
type names map[string]string

func (n names) with(who protocol.Player) names {
	changed := names{}
	maps.Copy(changed, n)
	changed[who.Player] = who.Name
	return changed
}

func (n names) player(id string) protocol.Player {
	return protocol.Player{Player: id, Name: cmp.Or(n[id], protocol.FriendlyName(id))}
}

func (t table) people() (ids []string) {
	if t.Best.Player != "" {
		ids = append(ids, t.Best.Player)
	}
	return append(ids, t.Queue...)
}

// trimNames forgets those who have left, and notes the name under which the best run's holder sits.
func (d *draft) trimNames() {
	kept := names{}
	for _, id := range d.Table.people() {
		kept[id] = d.shownAs(id).Name
	}
	d.names = kept
}

func (s state) shownAs(id string) protocol.Player {
	if held := s.marksOf(id); len(held) > 0 {
		return *s.Seats.Of(held[0])
	}
	return s.names.player(id)
}

func (s state) showTable(frame *protocol.State) {
	t := s.Table
	frame.Rotation, frame.Queue, frame.Queued = s.Options.Rotation, []protocol.Player{}, new(len(t.Queue))
	frame.Run, frame.BestRun = s.runView(t.Run), s.runView(t.Best)
	taken := s.namesOfOthers("")
	for _, id := range t.Queue[:min(len(t.Queue), queueShown)] {
		who := s.names.player(id)
		who.Name = protocol.DistinctName(who.Name, taken...)
		frame.Queue, taken = append(frame.Queue, who), append(taken, who.Name)
	}
}

func (s state) runView(r run) *protocol.Run {
	if r.Wins == 0 {
		return nil
	}
	return &protocol.Run{Player: r.Player, Name: s.shownAs(r.Player).Name, Wins: r.Wins}
}

// lookUpTable keeps any name that the server does not know.
func (r *room) lookUpTable(t table) (names, error) {
	if len(t.people()) == 0 {
		return nil, nil
	}
	found, err := r.registry.config.NamesOf(t.people())
	all := names{}
	maps.Copy(all, r.state.names)
	maps.Copy(all, found)
	return all, err
}

// showName tells everyone of a new name in the queue. It is not stored.
func (r *room) showName(s *Session) {
	if was, shown := r.state.names[s.player]; shown && was != s.name {
		r.state.names = r.state.names.with(protocol.Player{Player: s.player, Name: s.name})
		r.broadcast(r.now())
	}
}

func (r *room) showTableAfresh() error {
	if !r.state.rotates() {
		return nil
	}
	fresh, err := r.lookUpTable(r.state.Table)
	if err == nil && !maps.Equal(fresh, r.state.names) {
		r.state.names = fresh
		r.broadcast(r.now())
	}
	return err
}
