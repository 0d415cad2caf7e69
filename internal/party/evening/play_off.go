package evening

import (
	"time"

	"tttd/internal/party/tournament"
	"tttd/protocol"
)

// timeToCome is the least time that a play-off's match waits for its players. The arena's is too
// short to lose a knockout by, and the usual three minutes would stall the show.
const timeToCome = time.Minute

// pause returns the arena's pause between games, from which the whole evening takes its pace.
func (r Record) pause() time.Duration {
	return time.Duration(*r.Settings.PauseMS) * time.Millisecond
}

// playOffPace returns the times of an evening's play-off. A move may take as long as in the arena,
// and the audience has two pauses in which to pick each winner.
func (r Record) playOffPace() tournament.Pace {
	return tournament.Pace{
		NoShowMS: max(r.Settings.NoShowMS, timeToCome.Milliseconds()), MoveMS: r.Settings.NoShowMS, LeadInMS: 2 * r.pause().Milliseconds(),
	}
}

// tieBreak returns the variant that decides a level match of the play-off, or "" for the play-off's
// own. Classic is so often drawn that it needs another, and Vanishing, which is seldom drawn, suits
// any guests who know it.
func (r Record) tieBreak(game protocol.Variant) protocol.Variant {
	if game == protocol.Classic || game != protocol.Vanishing && tournament.Plays(r.Settings, protocol.Vanishing) {
		return protocol.Vanishing
	}
	return ""
}
