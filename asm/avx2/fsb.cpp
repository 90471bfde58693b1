#include "analysis/fsb/compress.hpp"
#include "avx2/lanes.hpp"

namespace lanewise::fsb {

constinit const Kernels Kernels::avx2 = kernels_for<lanewise::avx2::Lanes>();

}  // namespace lanewise::fsb
