package room

import (
	"cmp"
	"slices"

	"golang.org/x/time/rate"

	"tttd/protocol"
)

// Chat is never stored. A room remembers as many lines as a page shows, and a newcomer gets the last few.
const linesKept, linesForNewcomer = 50, 20

const spectatorLinesPerSecond, spectatorLinesAtOnce = 10, 50

func (r *room) chat(s *Session, typed string) error {
	if !r.registry.config.ChatAllowed() {
		return protocol.Errorf(protocol.CodeForbidden, "the host has turned chat off")
	}
	text, err := protocol.CleanChat(typed)
	if err != nil {
		return err
	}
	line := protocol.Chat{Type: protocol.FrameChat, Player: s.player, Name: s.name, Text: text}
	if len(s.marks) > 0 {
		line.Mark = s.marks[0]
	} else {
		if err := r.limitSpectatorChat(); err != nil {
			return err
		}
		given, _ := r.registry.config.Speaker(s.player)
		line.Name = protocol.DistinctName(cmp.Or(given, s.name), r.state.namesOfOthers(s.player)...)
	}
	frame := protocol.Encode(line)
	for _, member := range r.all() {
		member.peer.Send(frame)
	}

	r.recentChat = append(r.recentChat, line)
	if len(r.recentChat) > linesKept {
		r.recentChat = slices.Delete(r.recentChat, 0, 1)
	}
	return nil
}

func (r *room) showEarlierChat(s *Session) {
	if !r.registry.config.ChatAllowed() {
		return
	}
	for _, line := range r.recentChat[max(0, len(r.recentChat)-linesForNewcomer):] {
		name, hidden := r.registry.config.Speaker(line.Player)
		if !hidden {
			line.Name, line.Earlier = cmp.Or(name, line.Name), true
			s.peer.Send(protocol.Encode(line))
		}
	}
}

// tellOfSpeaker has everyone show a player's lines differently, if they have said any.
func (r *room) tellOfSpeaker(player, name string, hidden bool) {
	if !slices.ContainsFunc(r.recentChat, saidBy(player)) {
		return
	}
	frame := protocol.Encode(protocol.Speaker{Type: protocol.FrameSpeaker, Player: player, Name: name, Hidden: hidden})
	for _, s := range r.seated {
		s.peer.Send(frame)
	}
	if r.news.renames == nil {
		r.news.renames = map[string][]byte{}
	}
	r.news.renames[player] = frame
	if hidden {
		r.tellSpectators()
	} else {
		r.tellSpectatorsInTurn()
	}
}

func (r *room) forgetLinesOf(player string) {
	r.tellOfSpeaker(player, "", true)
	r.recentChat = slices.DeleteFunc(r.recentChat, saidBy(player))
}

func saidBy(player string) func(protocol.Chat) bool {
	return func(line protocol.Chat) bool { return line.Player == player }
}

// limitSpectatorChat is shared by all spectators, as each of their lines goes to every one of them.
func (r *room) limitSpectatorChat() error {
	if r.spectatorChat == nil {
		r.spectatorChat = rate.NewLimiter(spectatorLinesPerSecond, spectatorLinesAtOnce)
	}
	if r.spectatorChat.Allow() {
		return nil
	}
	return &protocol.Error{Code: protocol.CodeRateLimited, Message: "too many people are talking at once", RetryMS: 1000 / spectatorLinesPerSecond}
}

func (s state) namesOfOthers(player string) (names []string) {
	for _, mark := range marks {
		if who := s.Seats.Of(mark); who != nil && who.Player != player {
			names = append(names, who.Name)
		}
	}
	return names
}
