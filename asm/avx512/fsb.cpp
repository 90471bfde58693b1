#include "analysis/fsb/compress.hpp"
#include "avx512/lanes.hpp"

namespace lanewise::fsb {

constinit const Kernels Kernels::avx512 = kernels_for<lanewise::avx512::Lanes>();

}  // namespace lanewise::fsb
