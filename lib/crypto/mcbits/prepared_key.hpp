// The inside of a prepared secret key.
#pragma once

#include <string>

#include "base/scratch.hpp"
#include "crypto/mcbits/engine.hpp"

namespace lanewise::mceliece {

struct KeyState : mcbits::DecodingKey {
    KeyState(const ParameterSet& of, ByteView secret_key);

    std::string name;  ///< That of `set`, which may outlive the caller's.
    ParameterSet set;
    Scratch memory;  ///< The scaling, the control bits and s, in that order.
    const uint8_t* rejection;
};

}  // namespace lanewise::mceliece
