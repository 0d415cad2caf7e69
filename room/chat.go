package room

import (
	"slices"

	"golang.org/x/time/rate"

	"tttd/protocol"
)

// recentLines is how much chat a newcomer is shown. Chat is never stored.
const recentLines = 20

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
		line.Name = protocol.DistinctName(s.name, r.state.namesOfOthers(s.player)...)
	}
	frame := protocol.Encode(line)
	for _, member := range r.all() {
		member.peer.Send(frame)
	}

	line.Earlier = true
	r.recentChat = append(r.recentChat, protocol.Encode(line))
	if len(r.recentChat) > recentLines {
		r.recentChat = slices.Delete(r.recentChat, 0, 1)
	}
	return nil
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
