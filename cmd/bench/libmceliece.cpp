#include "bench/libmceliece.hpp"

#ifdef LANEWISE_HAVE_LIBMCELIECE
#include <mceliece.h>

#include <map>

#define LANEWISE_PEER(set)                                                                   \
    {                                                                                        \
        "mceliece" #set, {                                                                   \
            mceliece_kem_##set##_keypair, mceliece_kem_##set##_enc, mceliece_kem_##set##_dec \
        }                                                                                    \
    }
#define LANEWISE_PEERS(size) \
    LANEWISE_PEER(size), LANEWISE_PEER(size##f), LANEWISE_PEER(size##pc), LANEWISE_PEER(size##pcf)
#endif

namespace lanewise::bench {

std::optional<Libmceliece> find_libmceliece([[maybe_unused]] std::string_view set) {
#ifdef LANEWISE_HAVE_LIBMCELIECE
    static const std::map<std::string_view, Libmceliece> peers = {
        LANEWISE_PEERS(348864),  LANEWISE_PEERS(460896),  LANEWISE_PEERS(6688128),
        LANEWISE_PEERS(6960119), LANEWISE_PEERS(8192128),
    };
    if (const auto found = peers.find(set); found != peers.end()) {
        return found->second;
    }
#endif
    return std::nullopt;
}

}  // namespace lanewise::bench
