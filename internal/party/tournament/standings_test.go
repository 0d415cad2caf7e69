package tournament

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tttd/internal/party/tournament/pairing"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

func won(round, winner, loser int) *match {
	m := &match{Round: round, Players: pairing.Pair{winner, loser}, Decided: protocol.DecidedByGames, Came: [2]bool{true, true}}
	if loser == pairing.Bye {
		m.Decided = protocol.DecidedByBye
	}
	return m
}

func tableOf(r *record) string {
	var rows []string
	for _, row := range r.standings(r.testNames()) {
		rows = append(rows, fmt.Sprint(row.Name, " ", row.Points, row.Buchholz, row.SonnebornBerger))
	}
	return strings.Join(rows, ", ")
}

func podiumOf(r *record) string {
	var names []string
	for _, who := range r.testNames().put(r.podium()) {
		names = append(names, who.Name)
	}
	return strings.Join(names, " ")
}

// playRound gives each open match to the entrant with the lower number.
func playRound(r *record) {
	for index := r.roundStart(r.Round); index < len(r.Matches); index++ {
		pair := r.Matches[index].Players
		r.decide(index, sideThat(pair[0] < pair[1], pair[1] < pair[0]), protocol.DecidedByGames)
	}
	r.nextRound()
}

func TestTieBreaks(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss}, 4)
	r.Round, r.Matches = 2, []*match{won(1, 3, 1), won(1, 0, 2), won(2, 3, 0), won(2, 1, 2)}
	r.Matches[2].Winner = nobody
	testbed.Equal(t, "the table", tableOf(r), "P3 1.5 2.5 1.75, P0 1.5 1.5 0.75, P1 1 1.5 0, P2 0 2.5 0")
}

func TestAByeCountsAsAGameAgainstOnesOwnScoreUpToHalfTheRounds(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 2}, 5)
	r.Round, r.Matches = 2, []*match{won(1, 4, pairing.Bye), won(1, 0, 1), won(1, 2, 3), won(2, 3, pairing.Bye), won(2, 0, 2), won(2, 4, 1)}
	testbed.Equal(t, "the table", tableOf(r), "P0 2 1 1, P4 2 1 1, P2 1 3 1, P3 1 2 1, P1 0 4 0")
}

func TestAForfeitCountsAsAGameAgainstNoMoreThanTheRealOpponent(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss}, 4)
	r.Round, r.Matches = 2, []*match{won(1, 0, 3), won(1, 1, 2), won(2, 0, 1), won(2, 2, 3)}
	r.Matches[0].Decided, r.Matches[2].Winner, r.Matches[3].Decided = protocol.DecidedByNoShow, nobody, protocol.DecidedByNoShow
	testbed.Equal(t, "the table", tableOf(r), "P1 1.5 2.5 1.75, P0 1.5 1.5 0.75, P2 1 1.5 0, P3 0 0 0")
}

// checkPodium also holds the podium to the top of the table.
func checkPodium(t *testing.T, r *record, want string) {
	t.Helper()
	view := r.view(r.testNames(), func(int, *match) bool { return false })
	testbed.Equal(t, "the podium", podiumOf(r), want)
	for place, who := range view.Podium {
		testbed.Equal(t, fmt.Sprint("row ", place+1), view.Standings[place].Name, who.Name)
	}
}

func TestAPlaceThatWasWonIsKeptByWhoeverLeaves(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Bronze: true}, 4)
	playRound(r)
	testbed.Equal(t, "a finalist leaving", r.withdraw("p1"), nil)
	playRound(r)
	checkPodium(t, r, "P0 P1 P2")

	r = started(t, protocol.TournamentOptions{Bronze: true}, 4)
	playRound(r)
	r.decide(2, r.Matches[2].sideOf(0), protocol.DecidedByGames)
	testbed.Equal(t, "the champion leaving", r.withdraw("p0"), nil)
	playRound(r)
	checkPodium(t, r, "P0 P1 P2")

	r = started(t, protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 3}, 4)
	playRound(r)
	playRound(r)
	testbed.Equal(t, "the leader leaving", r.withdraw("p0"), nil)
	playRound(r)
	checkPodium(t, r, "P0 P1 P2")
}

func TestWhoeverWasTakenOutOrNeverCameHasNoPlace(t *testing.T) {
	for _, hadLeft := range []bool{false, true} {
		r := started(t, protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 3}, 4)
		playRound(r)
		playRound(r)
		if hadLeft {
			testbed.Equal(t, "leaving", r.withdraw("p0"), nil)
		}
		r.takeOut("p0", byHost)
		undone := r.clone()
		undone.letBack("p0", byHost)
		testbed.Equal(t, "withdrawn once let back", undone.Entrants[0].Withdrawn, hadLeft)
		playRound(r)
		checkPodium(t, r, "P1 P2 P3")
	}

	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 2}, 4)
	testbed.Equal(t, "entering late", r.enter("late"), nil)
	playRound(r)
	playRound(r)
	last := r.standings(r.testNames())[4]
	testbed.Equal(t, "the last row", fmt.Sprint(last.Name, last.Byes, last.Points), "Late1 1")

	for _, entrants := range []int{2, 4} {
		knockout := started(t, protocol.TournamentOptions{}, entrants)
		for ; knockout.Status == protocol.TournamentRunning; knockout.nextRound() {
			for index := knockout.roundStart(knockout.Round); index < len(knockout.Matches); index++ {
				knockout.forfeit(index, nobody)
			}
		}
		checkPodium(t, knockout, "")
	}
}

func TestAFinishedTableIsNotWorkedOutAgain(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss}, 4)
	playRound(r)
	r.takeOut("p0", byHost)
	playRound(r)
	table, podium := tableOf(r), podiumOf(r)
	r.letBack("p0", byHost)
	r.edit(0).Winner = 1 - r.Matches[0].Winner
	testbed.Equal(t, "the table", tableOf(r), table)
	testbed.Equal(t, "the podium", podiumOf(r), podium)
}

func TestAWithdrawnOpponentsLaterRoundsCountAsDraws(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 3}, 4)
	r.Entrants[3].Withdrawn = true
	r.Round, r.Matches = 3, []*match{won(1, 0, 3), won(1, 1, 2), won(2, 2, pairing.Bye), won(2, 0, 1), won(3, 1, pairing.Bye), won(3, 0, 2)}
	// P0 has met P1 with 2, P2 with 1, and P3, whose two missing rounds make 1.
	testbed.Equal(t, "the table", tableOf(r), "P0 3 4 4, P1 2 5.5 2.5, P2 1 6 1, P3 0 3 0")
}

func TestTheLosingSemiFinalistsPlayForThirdPlace(t *testing.T) {
	for entrants, want := range map[int]string{2: "P0 P1", 3: "P0 P1", 4: "P0 P1 P2", 7: "P0 P1 P2"} {
		r := started(t, protocol.TournamentOptions{Bronze: true}, entrants)
		for r.Status == protocol.TournamentRunning {
			playRound(r)
		}
		testbed.Equal(t, fmt.Sprint("the podium of ", entrants), podiumOf(r), want)
	}
}

func TestASwissTakesEntriesOnlyWhileARoundIsLeftAndAVisitAddsNone(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss}, 4)
	testbed.Equal(t, "entering in round 1", r.enter("late"), nil)
	testbed.Equal(t, "withdrawing", r.withdraw("late"), nil)
	testbed.Equal(t, "the rounds", r.rounds(), 2)
	playRound(r)
	testbed.Equal(t, "entering in the last round", r.enter("later"), errTooLate)
	testbed.Equal(t, "coming back in it", r.enter("late"), errTooLate)
}

func TestASwissThatCannotBePairedSaysThatItEndedEarly(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Swiss}, 4)
	for _, number := range r.Matches[1].Players {
		testbed.Equal(t, "withdrawing", r.withdraw(r.Entrants[number].Player), nil)
	}
	playRound(r)
	testbed.Equal(t, "the end", fmt.Sprint(r.Status, r.EndedEarly), "finishedtrue")
}

func TestAPlayOffPassesOverThoseWhoNeverPlayed(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Arena}, 5)
	r.Matches = []*match{won(1, 3, 4), won(1, 3, 2)}
	r.finish()
	seeds, err := seedsAmong(r.candidates(nil), protocol.PlayOff{})
	testbed.Equal(t, "the seeds", fmt.Sprint(len(seeds), r.testNames()[seeds[0].Player].Text, err), "3P3<nil>")
}

func TestAKnockoutsWinnerKeepsTheTitleWhoeverLeavesOrIsErased(t *testing.T) {
	r := started(t, protocol.TournamentOptions{}, 3)
	playRound(r)
	testbed.Equal(t, "the other finalist leaving", r.withdraw("p1"), nil)
	playRound(r)
	checkPodium(t, r, "P0 P1")

	r = started(t, protocol.TournamentOptions{Bronze: true}, 4)
	playRound(r)
	r.decide(2, r.Matches[2].sideOf(0), protocol.DecidedByGames)
	r.erase("p0", "former player")
	playRound(r)
	checkPodium(t, r, "Former player P1 P2")
}

func TestAnHeirKeepsTheEntryThatHasPlayedEvenAfterTheEnd(t *testing.T) {
	for _, finished := range []bool{false, true} {
		r := started(t, protocol.TournamentOptions{Format: protocol.Swiss, Rounds: 2}, 4)
		r.noteArrivals(0, [2]bool{true, true})
		testbed.Equal(t, "entering again", errors.Join(r.enter("phone"), r.withdraw("phone")), nil)
		playRound(r)
		if finished {
			playRound(r)
		}
		r.transferTo("p0", testbed.Caller("phone").Person)
		first := r.standings(r.testNames())[0]
		testbed.Equal(t, "the leader", fmt.Sprint(first.Player, first.Withdrawn), "phonefalse")
	}
}

func TestBotsAreCountedByTheirFormatEvenWhileTheyAreAside(t *testing.T) {
	for format, want := range map[protocol.Format]int{protocol.Knockout: 40, protocol.Swiss: 140, protocol.RoundRobin: 380, protocol.Arena: 1000} {
		bots := slices.Repeat([]entrant{{Bot: protocol.Easy}}, 10)
		h := head{Settings: protocol.TournamentOptions{Format: format}, Entrants: bots, Removed: bots}
		testbed.Equal(t, string(format), h.mostBotGames(), want)
	}
}
