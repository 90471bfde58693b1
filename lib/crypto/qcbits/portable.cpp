#include "crypto/qcbits/make_kernels.hpp"

namespace lanewise::qcbits {

using arith::PortableLanes;

constinit const Kernels Kernels::portable =
    make_kernels<PortableLanes, PortableMultiplier, BarrelShifter<PortableLanes, PortableFineShift>>();

}  // namespace lanewise::qcbits
