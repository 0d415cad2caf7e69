package screen

import (
	"fmt"
	"strings"
	"testing"

	"tttd/internal/party/tournament/pairing"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

func TestEveryRowAndMatchIsOnASmallPageAndEveryoneStartsOnTheirOwn(t *testing.T) {
	for _, format := range []protocol.Format{protocol.Swiss, protocol.Knockout} {
		for _, entrants := range []int{2, 13, 16, 17, 40, 128} {
			for round := 1; round <= pairing.KnockoutRounds(entrants); round++ {
				checkPages(t, Index(testbed.Running(format, entrants, round)))
			}
		}
	}
}

func checkPages(t *testing.T, live *Tournament) {
	t.Helper()
	which := fmt.Sprintf("%s of %d in round %d", live.Format, len(live.Standings), live.Round)
	var everyPage strings.Builder
	for page := 1; page <= 10; page++ {
		frame := protocol.Encode(live.Tables("", page, 0, page))
		everyPage.Write(frame)
		if len(frame) > 3000 {
			t.Errorf("%s: page %d has %d bytes, want at most 3,000", which, page, len(frame))
		}
	}
	for _, s := range live.Standings {
		if live.Format != protocol.Knockout && !strings.Contains(everyPage.String(), `"name":"`+s.Name) {
			t.Errorf("%s: %s is on no page of the standings", which, s.Name)
		}
	}
	for _, m := range live.Matches {
		if m.Room == nil || m.Round < live.Round && live.Format != protocol.Knockout {
			continue
		}
		if !strings.Contains(everyPage.String(), *m.Room) {
			t.Errorf("%s: match %d is on no page", which, m.Match)
		}
		for _, player := range m.Players {
			if m.Round < live.Round {
				break
			}
			if own := protocol.Encode(live.Tables(player, 0, 0, 0)); !strings.Contains(string(own), *m.Room) {
				t.Errorf("%s: %s starts on a page without their match: %s", which, player, own)
			}
			testbed.Equal(t, which+": the room of "+player, live.Place(player, "").Mine.Room, *m.Room)
		}
	}
}

func TestAPlaceDoesNotChangeWithOtherPeoplesResults(t *testing.T) {
	live := testbed.Running(protocol.Swiss, 128, 2)
	mine, other := live.Matches[64], &live.Matches[100]
	place := func() string { return string(protocol.Encode(Index(live).Place(mine.Players[0], *mine.Room))) }
	before := place()
	other.Status, other.Winner = protocol.StatusFinished, &other.Players[1]
	live.Standings[0], live.Standings[1] = live.Standings[1], live.Standings[0]
	testbed.Equal(t, "the frame", place(), before)
}

func TestATableSaysWhatSplitATie(t *testing.T) {
	live := testbed.Running(protocol.Swiss, 9, 1)
	for i, s := range []protocol.Standing{
		{Points: 3}, {Points: 2, Buchholz: 5, SonnebornBerger: 1}, {Points: 2, Buchholz: 5},
		{Points: 2, Buchholz: 4, SonnebornBerger: 1}, {Points: 2, Buchholz: 4}, {Points: 2, Buchholz: 4}, {Points: 1}, {}, {Points: 1, Unplaced: true},
	} {
		s.Rank, s.Player = i+1, live.Standings[i].Player
		live.Standings[i] = s
	}
	var got []string
	for _, row := range Index(live).Tables("", 0, 0, 0).Standings {
		got = append(got, strings.NewReplacer("buchholz", "Bh", "sonneborn_berger", "SB", "{", "", "}", "").Replace(fmt.Sprint(row.Splits)))
	}
	testbed.Equal(t, "the splits", strings.Join(got, " "),
		"[] [Bh 5 SB 1] [Bh 5 SB 0] [Bh 4 SB 1] [Bh 4 SB 0 lot 0] [Bh 4 SB 0 lot 0] [] [] []")
}

func TestAnEntrantSeesTheirPathAndTheirNextOpponent(t *testing.T) {
	live := testbed.Running(protocol.Knockout, 7, 2)
	for i := range 4 {
		live.Matches[i].Decided = protocol.DecidedByGames
	}
	live.Matches[0].Decided = protocol.DecidedByBye
	story := func(player string) (told string) {
		index := Index(live)
		for _, step := range index.pathOf(player) {
			told += step.Outcome + " " + step.Opponent.Name + ", "
		}
		return told + "next " + index.Place(player, "").Mine.Opponent.Name
	}
	testbed.Equal(t, "the first seed", story("p0"), "bye , next P003")
	testbed.Equal(t, "a loser", story("p4"), "lost P003, next ")

	for _, m := range []*protocol.Match{&live.Matches[4], &live.Matches[5]} {
		m.Status, m.Decided, m.Winner = protocol.StatusFinished, protocol.DecidedByGames, &m.Players[0]
	}
	testbed.Equal(t, "a finalist, between rounds", story("p0"), "bye , won P003, next P001")
}

func TestNobodyHasANextOpponentInAKnockoutThatWasCalledOff(t *testing.T) {
	live := testbed.Running(protocol.Knockout, 4, 1)
	live.Status, live.Abandoned = protocol.TournamentFinished, true
	for i := range live.Matches {
		live.Matches[i].Status, live.Matches[i].Decided, live.Matches[i].Winner = protocol.StatusFinished, protocol.DecidedByNoShow, nil
	}
	testbed.Equal(t, "the opponent", Index(live).Place("p0", "").Mine.Opponent.Name, "")
}
