#include "avx512/lanes.hpp"
#include "crypto/sha2/compress512.hpp"

namespace lanewise::sha2 {

constinit const Kernels512 Kernels512::avx512 = {compress512<lanewise::avx512::Lanes>};

}  // namespace lanewise::sha2
