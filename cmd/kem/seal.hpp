// seal and open, for any research scheme with one tag for the whole message, which is held in memory.
#pragma once

#include "raw/raw_tool.hpp"

namespace lanewise::cli {

/// One parameter set. A message is the end of its sealed copy.
struct Sealer {
    KeySizes keys;
    size_t overhead;
    std::string_view weakness;  ///< For the warning.
    std::function<void(ByteView)> check_public_key;
    std::function<void(ByteView)> check_secret_key;
    std::function<void(ByteSpan sealed, ByteView message, ByteView public_key)> seal;
    std::function<void(ByteSpan message, ByteView sealed, ByteView secret_key)> open;
};

/// Adds both verbs. The examples use that tool and set. `sealer` gives the set that --set names.
void declare_sealing(Command tool, RawTool& job, const std::string& tool_name, const std::string& example_set,
                     const std::function<Sealer()>& sealer);

}  // namespace lanewise::cli
