#include "analysis/equihash/blake2b.hpp"
#include "avx512/lanes.hpp"

namespace lanewise::equihash {

constinit const Kernels Kernels::avx512 = {hash_counters<lanewise::avx512::Lanes>};

}  // namespace lanewise::equihash
