#include "avx2/lanes.hpp"
#include "crypto/sha2/compress512.hpp"

namespace lanewise::sha2 {

constinit const Kernels512 Kernels512::avx2 = {compress512<lanewise::avx2::Lanes>};

}  // namespace lanewise::sha2
