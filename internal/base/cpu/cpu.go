// Package cpu says which assembly paths this machine can run. GODEBUG
// settings such as cpu.adx=off switch a path off.
package cpu

import (
	"golang.org/x/sys/cpu"

	"github.com/ecc/ecc/internal/base/ct"
)

// ADX reports whether MULX, ADCX and ADOX are available. Valgrind executes ADX
// but hides it from CPUID, so under it BMI2 alone decides.
func ADX() bool { return cpu.X86.HasBMI2 && (cpu.X86.HasADX || ct.Tracked) }

// BMI2 reports whether the BMI1 and BMI2 instructions are available.
func BMI2() bool { return cpu.X86.HasBMI1 && cpu.X86.HasBMI2 }

// AVX2 reports whether 256-bit integer vectors are available.
func AVX2() bool { return cpu.X86.HasAVX && cpu.X86.HasAVX2 }

// FastAVX2 reports whether AVX2 multiplies faster than ADX does. No flag says so. It does on
// Zen 3, which brought VPCLMULQDQ, and no longer on Zen 5, which brought AVX-VNNI. Valgrind
// hides both, so under it AVX2 decides.
func FastAVX2() bool { return AVX2() && (cpu.X86.HasVPCLMULQDQ && !cpu.X86.HasAVXVNNI || ct.Tracked) }

// AES reports whether AES-NI is available, and AVX2 with it.
func AES() bool { return AVX2() && cpu.X86.HasAES }

// PCLMULQDQ reports whether carry-less multiplication is available on x86.
func PCLMULQDQ() bool { return cpu.X86.HasPCLMULQDQ }

// VPCLMULQDQ reports whether two carry-less products fit one instruction.
func VPCLMULQDQ() bool { return PCLMULQDQ() && AVX2() && cpu.X86.HasVPCLMULQDQ }

// PMULL reports whether carry-less multiplication is available on arm64.
func PMULL() bool { return cpu.ARM64.HasPMULL }
