package host

import (
	"context"
	"encoding/json"
	"time"

	"tttd/protocol"
)

// This file keeps what the host knows of whether phones can reach the server.

const (
	addressSetting, arrivalSetting = "lan_address", "phone_arrival"
	// arrivalLifetime is how long a phone's arrival counts as a sign that phones can connect. By
	// the next party the network or the firewall may have changed.
	arrivalLifetime = 6 * time.Hour
)

// ChooseAddress stores which of the machine's network addresses, as HOST:PORT, goes into invites.
func (h *Host) ChooseAddress(ctx context.Context, address string) error {
	if err := h.Store.SetSetting(ctx, addressSetting, address); err != nil {
		return err
	}
	return h.Refresh(ctx)
}

// ChosenAddress returns the address that was last given to [Host.ChooseAddress], or "". The machine
// may no longer have it.
func (h *Host) ChosenAddress() string {
	if address := h.address.Load(); address != nil {
		return *address
	}
	return ""
}

// An arrival says that a phone has scanned a QR code on the host's page, and got through.
type arrival struct {
	// Root is the server's address that was in the code, with a final slash.
	Root string `json:"root"`
	AtMS int64  `json:"at_ms"`
}

// NoteArrival stores that a phone has just got through, in place of any earlier arrival.
func (h *Host) NoteArrival(ctx context.Context, root string) error {
	return h.Store.SetSetting(ctx, arrivalSetting, string(protocol.Encode(arrival{root, time.Now().UnixMilli()})))
}

// LastArrivalAt returns the Unix time in milliseconds at which a phone last got through. It returns
// 0 if that was at another address than root, or over six hours ago.
func (h *Host) LastArrivalAt(ctx context.Context, root string) (int64, error) {
	stored, err := h.Store.Settings(ctx, arrivalSetting)
	if err != nil || stored[arrivalSetting] == "" {
		return 0, err
	}
	var last arrival
	if err := json.Unmarshal([]byte(stored[arrivalSetting]), &last); err != nil {
		return 0, err
	}
	if last.Root != root || time.Since(time.UnixMilli(last.AtMS)) > arrivalLifetime {
		return 0, nil
	}
	return last.AtMS, nil
}
