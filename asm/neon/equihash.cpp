#include "analysis/equihash/blake2b.hpp"
#include "neon/register.hpp"

namespace lanewise::equihash {

constinit const Kernels Kernels::neon = {hash_counters<lanewise::neon::Register>};

}  // namespace lanewise::equihash
