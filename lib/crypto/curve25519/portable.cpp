#include "crypto/curve25519/carried_field.hpp"
#include "crypto/curve25519/make_kernels.hpp"

namespace lanewise::curve25519 {

constinit const Design Design::portable = make_design<PortableField>("portable");
constinit const LaneKernels LaneKernels::portable = make_lane_kernels<PortableField>(Backend::portable);

}  // namespace lanewise::curve25519
