package room

import (
	"cmp"
	"slices"

	"golang.org/x/time/rate"

	"tttd/protocol"
)

// Chat is never stored. A room remembers as many lines as a page shows, and sends the last few to
// each new connection.
const linesKept, linesForNewcomer = 50, 20

const spectatorLinesPerSecond, spectatorLineBurst = 10, 50

func (r *Room) chat(s *Session, typed string) error {
	if !r.registry.config.ChatAllowed() {
		return protocol.Errorf(protocol.CodeForbidden, "the host has turned chat off")
	}
	text, err := protocol.CleanChat(typed)
	if err != nil {
		return err
	}
	line := protocol.Chat{Type: protocol.FrameChat, Player: s.Player, Text: text}
	if len(s.Marks) > 0 {
		line.Mark = s.Marks[0]
	} else if err := r.admitSpeaker(s); err != nil {
		return err
	}
	frame := r.chatFrame(line)
	for _, member := range r.Sessions() {
		member.Send(frame)
	}

	r.recentChat = append(r.recentChat, line)
	if len(r.recentChat) > linesKept {
		r.recentChat = slices.Delete(r.recentChat, 0, 1)
	}
	r.forgetUnusedNames()
	return nil
}

// admitSpeaker applies the spectators' rate limit to a line of chat. If the spectator has no stored
// name yet, it stores one, so that they can be found, renamed and erased.
func (r *Room) admitSpeaker(s *Session) error {
	if err := r.limitSpectatorChat(); err != nil || r.trackName(s.Player).Text != "" {
		return err
	}
	return r.keepName(s.Player, cmp.Or(s.offeredName, protocol.FriendlyName(s.Player)))
}

func (r *Room) chatFrame(line protocol.Chat) []byte {
	line.Name, line.Appearance = r.speakerName(line.Player), r.trackName(line.Player).Appearance
	return protocol.Encode(line)
}

// speakerName returns the name to show on a player's chat lines. A spectator whose name looks like
// a seated player's gets a number after it.
func (r *Room) speakerName(player string) string {
	if held := r.state.MarksOf(player); len(held) > 0 {
		return r.namedSeats.Of(held[0]).Name
	}
	return protocol.DistinctName(cmp.Or(r.trackName(player).Text, protocol.FriendlyName(player)), r.SeatNames(player)...)
}

func (r *Room) showEarlierChat(s *Session) {
	if !r.registry.config.ChatAllowed() {
		return
	}
	for _, line := range r.recentChat[max(0, len(r.recentChat)-linesForNewcomer):] {
		if line.Earlier = true; !r.trackName(line.Player).Removed {
			s.Send(r.chatFrame(line))
		}
	}
}

// broadcastSpeaker tells every connection to relabel or hide a player's chat lines. It does nothing
// if the player has no recent line.
func (r *Room) broadcastSpeaker(player string, hidden bool) {
	if !slices.ContainsFunc(r.recentChat, saidBy(player)) {
		return
	}
	frame := protocol.Encode(protocol.Speaker{
		Type: protocol.FrameSpeaker, Player: player, Name: r.speakerName(player), Appearance: r.trackName(player).Appearance, Hidden: hidden,
	})
	for _, s := range r.seated {
		s.peer.Send(frame)
	}
	if r.backlog.renames == nil {
		r.backlog.renames = map[string][]byte{}
	}
	r.backlog.renames[player] = frame
	if hidden {
		r.flushSpectators()
	} else {
		r.flushSpectatorsAtPace()
	}
}

func saidBy(player string) func(protocol.Chat) bool {
	return func(line protocol.Chat) bool { return line.Player == player }
}

// limitSpectatorChat fails with rate_limited if the spectators are chatting too fast. They share
// one limit, as each line is sent to all of them.
func (r *Room) limitSpectatorChat() error {
	if r.spectatorChat == nil {
		r.spectatorChat = rate.NewLimiter(spectatorLinesPerSecond, spectatorLineBurst)
	}
	if r.spectatorChat.Allow() {
		return nil
	}
	return &protocol.Error{Code: protocol.CodeRateLimited, Message: "too many people are talking at once", RetryMS: 1000 / spectatorLinesPerSecond}
}
