package lesson

import (
	"fmt"
	"slices"
	"testing"

	"tttd/engine"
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

func TestALearnerWhoIsAskedToWinMayDoSoInAnyWay(t *testing.T) {
	for variant, script := range scripts {
		p, _ := engine.New(engine.Rules{Variant: variant, Width: 7, Height: 7, K: 4})
		for _, cue := range script {
			beat, next, _ := cue.play(p)
			p = next
			if cue.say != "finish" {
				continue
			}
			before, _ := engine.New(next.Rules(), next.Moves()[:next.Ply()-1]...)
			for _, cell := range before.Legal() {
				after, _ := before.Play(engine.O, cell)
				outcome, _ := after.Outcome()
				if taken := slices.ContainsFunc(beat.Answers, func(b Board) bool { return *b.Last == cell }); taken != (outcome.Winner == engine.O) {
					t.Errorf("in %s, %s is taken: %v, and wins: %v", variant, before.CellName(cell), taken, !taken)
				}
			}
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
