#include "analysis/equihash/blake2b.hpp"

namespace lanewise::equihash {

constinit const Kernels Kernels::portable = {hash_counters<void, uint64_t>};

}  // namespace lanewise::equihash
