#include "analysis/equihash/blake2b.hpp"
#include "avx2/lanes.hpp"

namespace lanewise::equihash {

constinit const Kernels Kernels::avx2 = {hash_counters<lanewise::avx2::Lanes>};

}  // namespace lanewise::equihash
