package protocol

// An Action is something other than a move that a seated player may ask for. Some rooms rule some
// actions out, so each state frame lists the actions that its room allows.
type Action string

// What a seated player may ask for besides a move. Each action has the name of its command, or of
// its kind of offer.
const (
	ActionAbort       Action = "abort"
	ActionResign      Action = "resign"
	ActionDraw        Action = "draw"
	ActionTakeback    Action = "takeback"
	ActionReset       Action = "reset"
	ActionStand       Action = "stand"
	ActionRename      Action = "rename"
	ActionFreeSeat    Action = "free_seat"
	ActionClaimWin    Action = "claim_win"
	ActionCallBot     Action = "call_bot"
	ActionSetRotation Action = "set_rotation"
)

// Actions lists every action. It must not be changed.
var Actions = []Action{
	ActionAbort, ActionResign, ActionDraw, ActionTakeback, ActionReset, ActionStand, ActionRename,
	ActionFreeSeat, ActionClaimWin, ActionCallBot, ActionSetRotation,
}

// Action returns the action that a command asks for. The result is not among [Actions] if the
// command is a move, a chat line or anything else that no room can rule out.
func (c Command) Action() Action {
	if c.Type == CommandOffer {
		return Action(c.Kind)
	}
	return Action(c.Type)
}
