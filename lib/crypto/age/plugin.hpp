// The plugin's side of age's plugin protocol (C2SP age-plugin), through which stock clients use hybrid keys.
#pragma once

#include "lanewise/stream.hpp"

namespace lanewise::age {

// Each runs one whole conversation. A bad key or stanza is reported to the client; they throw Error only if
// the client itself breaks the protocol.
void serve_recipient_v1(Sink& out, Source& in);
void serve_identity_v1(Sink& out, Source& in);

}  // namespace lanewise::age
