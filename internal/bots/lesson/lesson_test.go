package lesson

import (
	"fmt"
	"slices"
	"testing"

	"tttd/engine"
	"tttd/internal/bots/search"
	"tttd/protocol"
	"tttd/web"
)

func TestEveryVariantHasALessonThatTheEnginePlaysAndBothLanguagesTell(t *testing.T) {
	for _, variant := range engine.Variants() {
		lesson, err := For(protocol.Variant(variant))
		if err != nil || len(lesson.Beats) < 3 || len(lesson.Beats) > 8 {
			t.Fatalf("%s has %d beats, and %v", variant, len(lesson.Beats), err)
		}
		for _, language := range []string{"en", "zh"} {
			for _, beat := range lesson.Beats {
				if key := fmt.Sprintf("lesson.%s.%s", variant, beat.Say); web.Embedded().Say(language, key, "") == "" {
					t.Errorf("%s lacks %s", language, key)
				}
			}
		}
	}
}

func TestALearnerWhoCanWinQuicklyMayDoSoInAnyWay(t *testing.T) {
	for variant, script := range scripts {
		p, _ := engine.New(engine.Rules{Variant: variant, Width: 7, Height: 7, K: 4})
		for _, cue := range script {
			beat, next, _ := cue.play(p)
			if p = next; cue.ask == "" {
				continue
			}
			before, _ := engine.New(next.Rules(), next.Moves()[:next.Ply()-1]...)
			var taken []int
			for _, answer := range beat.Answers {
				taken = append(taken, *answer.Last)
			}
			slices.Sort(taken)
			// Only where marks just add up is a win in two what the learner is asked for.
			within := map[bool]int{false: 1, true: 2}[variant == engine.Gomoku || variant == engine.Custom]
			if moves := search.QuickestWin(before, within); moves > 0 && !slices.Equal(taken, search.WinningMoves(before, moves)) {
				t.Errorf("%s, %s: takes %v, and %v win", variant, cue.say, taken, search.WinningMoves(before, moves))
			}
		}
	}
}

func TestTheLearnerOfGomokuAlwaysHasTheBlackStones(t *testing.T) {
	lesson, _ := For(protocol.Gomoku)
	for _, beat := range slices.Concat(lesson.Beats, lesson.OtherBeats) {
		if beat.Answers != nil && beat.Board.Ply%2 != 0 {
			t.Errorf("in %s the other side has opened", beat.Say)
		}
	}
}

func TestAScriptThatBreaksTheRulesIsRefused(t *testing.T) {
	p, _ := engine.New(engine.Rules{Variant: engine.Ultimate})
	for _, wrong := range []cue{{setUp: "d4 i9"}, {setUp: "d4 b2", ask: "a1"}, {reply: "z1"}, {winner: engine.O}} {
		if _, _, err := wrong.play(p); err == nil {
			t.Errorf("%+v was played", wrong)
		}
	}
}
