#include "analysis/fsb/compress.hpp"

namespace lanewise::fsb {

constinit const Kernels Kernels::portable = kernels_for<arith::BasicLanes<16>>();

}  // namespace lanewise::fsb
