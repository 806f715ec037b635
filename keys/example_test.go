package keys_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/ecc/ecc/keys"
	"github.com/ecc/ecc/sm2"
)

// A partner's key arrives as quoted hex, without its 04 prefix.
func ExampleParsePublic() {
	pasted := []byte(`"32C4AE2C 1F198119 5F990446 6A39C994 8FE30BBF F2660BE1 715A4589 334C74C7
	                   BC3736A2 F4F6779C 59BDCEE3 6B692153 D0A9877C C62A4740 02DF32E5 2139F0A0"`)

	_, err := keys.ParsePublic(pasted, nil)
	fmt.Println(errors.Is(err, keys.ErrCurveNeeded))

	public, err := keys.ParsePublic(pasted, &keys.Options{Curve: "SM2"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s %.4x\n", public.CurveName(), public.Bytes())
	// Output:
	// true
	// SM2 0432c4ae
}

func ExampleMarshalPEM() {
	key, err := sm2.GenerateKey()
	if err != nil {
		log.Fatal(err)
	}
	file, err := keys.MarshalPEM(key)
	if err != nil {
		log.Fatal(err)
	}

	private, err := keys.ParsePrivate(file, nil)
	if err != nil {
		log.Fatal(err)
	}
	again, err := private.SM2()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(private, again.Equal(key))
	// Output: keys.Private(SM2, redacted) true
}
