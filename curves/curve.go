package curves

import "github.com/ecc/ecc/internal/group"

// A Curve is an elliptic curve with a base point of prime order.
type Curve group.Curve
