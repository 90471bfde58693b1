# The headers from outside that most sources read are compiled once; or rather twice, since gcc 14 takes them only at
# the same level of optimisation. The preset "clang" does without, so that a missing include is noticed.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(target IN ITEMS lanewise_headers lanewise_light_headers)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${target} PRIVATE PkgConfig::gmp fmt::fmt)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <filesystem> <fmt/format.h> <functional>
        <gmpxx.h> <map> <memory> <mutex> <numeric> <optional> <set> <span> <string> <thread> <vector>)
endforeach()
target_compile_options(lanewise_light_headers PRIVATE ${lanewise_light})
target_link_libraries(lanewise_light_headers PRIVATE nlohmann_json::nlohmann_json)
target_precompile_headers(lanewise_light_headers PRIVATE <nlohmann/json.hpp>)

# Call it when the target has all its sources, and they their options. The target must link what the headers do.
function(lanewise_precompile target)
    get_target_property(options ${target} COMPILE_OPTIONS)
    if(lanewise_light IN_LIST options)
        target_precompile_headers(${target} REUSE_FROM lanewise_light_headers)
    else()
        target_precompile_headers(${target} REUSE_FROM lanewise_headers)
    endif()
    target_compile_options(${target} PRIVATE -fPIC)  # As the headers were, though a program would get -fPIE.
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        get_property(options SOURCE ${source} PROPERTY COMPILE_OPTIONS)
        if(options MATCHES "-O|sanitize" OR source MATCHES "/(portable|wide)\\.cpp$")
            set_property(SOURCE ${source} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
endfunction()
