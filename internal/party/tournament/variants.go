package tournament

import (
	"slices"
	"time"

	"tttd/protocol"
)

// An arena may have several variants, which share its time equally and in order.

// gameOfMatch returns the options of a match's games. A match keeps the variant with which it
// began.
func (h *head) gameOfMatch(m *match) protocol.Options { return h.Settings.GameIn(m.Variant) }

// variantNow returns the variant in which an arena pairs now, or "" if it has no list of them.
func (h *head) variantNow() protocol.Variant {
	if h.Settings.Variants == nil {
		return ""
	}
	return h.Settings.Variants[h.VariantIndex]
}

// gameNow returns the options of the games that begin now.
func (h *head) gameNow() protocol.Options { return h.Settings.GameIn(h.variantNow()) }

// changeVariantIfDue moves an arena on to the variant whose share of the time has come. It never
// moves back, though more time makes the shares longer. It reports whether pairing must wait, so
// that everybody has the arena's pause in which to read the new rule.
func (p *planner) changeVariantIfDue(leftMS int64) (mustWait bool) {
	r, count := p.record, int64(len(p.record.Settings.Variants))
	if count == 0 {
		return false
	}
	index := max(r.VariantIndex, int(max(0, r.Settings.DurationMS-leftMS)*count/r.Settings.DurationMS))
	pause := min(p.pause(), time.Duration(r.Settings.DurationMS/count/2)*time.Millisecond)
	if index == r.VariantIndex && !r.ShowsRule {
		return false
	}
	mustWait = !p.hasWaited(wait{kind: forRule, round: index}, pause)
	if index != r.VariantIndex || mustWait != r.ShowsRule {
		p.change().VariantIndex, p.change().ShowsRule = index, mustWait
	}
	return mustWait
}

// Plays reports whether a variant is among a tournament's games.
func Plays(settings protocol.TournamentOptions, variant protocol.Variant) bool {
	return settings.Options.Variant == variant || slices.Contains(settings.Variants, variant)
}
