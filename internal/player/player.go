// Package player knows who is calling, and how they stand with the host.
package player

// A Caller is who makes a request.
type Caller struct {
	Player string
	Host   bool
}
