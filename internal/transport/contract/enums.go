package contract

import (
	"reflect"
	"strings"

	"tttd/protocol"
)

// enums lists the allowed values of each of package protocol's string types, which reflection
// cannot find. A test compares it with that package's constants.
var enums = map[reflect.Type][]string{
	reflect.TypeFor[protocol.Mark]():             strings.Fields("O X"),
	reflect.TypeFor[protocol.Status]():           strings.Fields("waiting playing finished"),
	reflect.TypeFor[protocol.Reason]():           strings.Fields("line draw resigned timeout agreed abandoned aborted settled removed"),
	reflect.TypeFor[protocol.OfferKind]():        strings.Fields("draw takeback reset"),
	reflect.TypeFor[protocol.Action]():           strings.Fields("abort resign draw takeback reset stand rename free_seat claim_win call_bot set_rotation"),
	reflect.TypeFor[protocol.Role]():             strings.Fields("player spectator observer"),
	reflect.TypeFor[protocol.Variant]():          variantNames(),
	reflect.TypeFor[protocol.Opponent]():         strings.Fields("human local bot crowd"),
	reflect.TypeFor[protocol.Rotation]():         strings.Fields("none winner_stays"),
	reflect.TypeFor[protocol.Level]():            strings.Fields("easy medium hard 1 2 3 4 5 6 7 8"),
	reflect.TypeFor[protocol.Verdict]():          strings.Fields("best good mistake blunder"),
	reflect.TypeFor[protocol.Note]():             strings.Fields("missed_win missed_block slower_win"),
	reflect.TypeFor[protocol.Cause]():            strings.Fields("threat open_row fork forced_win idle gave_board gave_choice missed_board"),
	reflect.TypeFor[protocol.Opening]():          strings.Fields("none balanced"),
	reflect.TypeFor[protocol.Prospect]():         strings.Fields("win draw loss"),
	reflect.TypeFor[protocol.Format]():           strings.Fields("knockout round_robin swiss arena"),
	reflect.TypeFor[protocol.PuzzleOutcome]():    strings.Fields("wrong right solved"),
	reflect.TypeFor[protocol.Gone]():             strings.Fields("removed erased"),
	reflect.TypeFor[protocol.AwardKind]():        strings.Fields("arena streak upset guesser"),
	reflect.TypeFor[protocol.Step]():             strings.Fields("gather learn warm_up arena play_off podium crowd over"),
	reflect.TypeFor[protocol.Seeding]():          strings.Fields("lot rating"),
	reflect.TypeFor[protocol.Decision]():         strings.Fields("games time lot bye no_show stalled walkover host"),
	reflect.TypeFor[protocol.Fault]():            strings.Fields("illegal_move crash no_answer"),
	reflect.TypeFor[protocol.CallKind]():         strings.Fields("match move offer challenge result"),
	reflect.TypeFor[protocol.CallDetail]():       strings.Fields("quick seat draw takeback reset won lost drawn declined"),
	reflect.TypeFor[protocol.Deadline]():         strings.Fields("start move"),
	reflect.TypeFor[protocol.TournamentStatus](): strings.Fields("open running finished"),
	reflect.TypeFor[protocol.CommandType](): strings.Fields(
		"join move reset abort resign sit stand rename offer accept decline free_seat claim_win call_bot chat ping set_hidden " +
			"set_rotation queue unqueue vote"),
	reflect.TypeFor[protocol.Code](): strings.Fields(
		"bad_frame unknown_type not_joined not_seated stale not_started game_over not_your_turn bad_cell cell_taken " +
			"illegal_move no_offer bad_name bad_token bad_options too_long room_not_found forbidden rate_limited full " +
			"unavailable bad_request not_found conflict"),
}
