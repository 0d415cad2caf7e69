package player

// A guest who has a new phone, and no code, can claim to be an earlier guest. Only the host's word
// makes that so.

import (
	"context"
	"hash/crc32"
	"slices"
	"time"

	"github.com/google/uuid"

	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

const (
	claimLifetime = 10 * time.Minute
	// MaxClaims is how many claims may wait for the host at once.
	MaxClaims = 40
)

var (
	errNoClaim       = &protocol.Error{Code: protocol.CodeNotFound, Reason: "no_claim", Message: "that request has been taken back or answered, or has expired"}
	errTooManyClaims = &protocol.Error{Code: protocol.CodeFull, Reason: "many_claims", Message: "too many guests are waiting for the host; try again soon"}
)

// A Claim is a [store.Claim] with the person whom the device asks to become.
type Claim struct {
	store.Claim
	Wanted Person
}

// Number returns three digits that the guest's phone and the host's remote both show, so that the
// host can tell whose phone is asking.
func (c Claim) Number() int { return 100 + int(crc32.ChecksumIEEE([]byte(c.ID))%900) }

// Claim asks the host to link the caller's device to a player. It replaces the device's earlier
// claim, and fails with full while [MaxClaims] others wait.
func (people *People) Claim(ctx context.Context, caller Caller, player string) error {
	claims, err := people.Store.Claims(ctx)
	if err != nil {
		return err
	}
	waiting := slices.DeleteFunc(claims, func(c store.Claim) bool { return c.Declined || c.Device == caller.Device })
	if len(waiting) >= MaxClaims {
		return errTooManyClaims
	}
	claim := store.Claim{ID: uuid.NewString(), Device: caller.Device, Asker: caller.ID, Player: player}
	return people.Store.SetClaim(ctx, claim, time.Now().Add(claimLifetime))
}

// Claims returns the claims that wait or have lately been declined, oldest first.
func (people *People) Claims(ctx context.Context) (claims []Claim, err error) {
	hub.DependOn(ctx, hub.All(hub.ClaimsChanged)...)
	rows, err := people.Store.Claims(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		wanted, err := people.Find(ctx, row.Player)
		if err != nil {
			return nil, err
		}
		claims = append(claims, Claim{row, wanted})
	}
	return claims, nil
}

// ConfirmClaim links a claim's device to the player whom it has asked to become, as a link code
// would. The caller must be the host. It fails with not_found unless the claim still waits.
func (people *People) ConfirmClaim(ctx context.Context, id string) error {
	ctx = context.WithoutCancel(ctx)
	claim, err := people.Store.TakeClaim(ctx, id)
	if err != nil {
		return err
	}
	if claim.ID == "" {
		return errNoClaim
	}
	_, err = people.linkDevice(ctx, claim.Device, claim.Asker, claim.Player)
	return err
}
