# It stays outside liblanewise.a, so that only the tools that can use a GPU link CUDA's runtime.
add_library(lanewise_gpu STATIC)
target_include_directories(lanewise_gpu PUBLIC ..)
target_link_libraries(lanewise_gpu PUBLIC lanewise)

if(NOT LANEWISE_CUDA)
    target_sources(lanewise_gpu PRIVATE absent.cpp)
    # This tells the linter how to read the host's part.
    add_library(lanewise_gpu_host OBJECT EXCLUDE_FROM_ALL device.cpp)
    target_link_libraries(lanewise_gpu_host PRIVATE lanewise_gpu)
    return()
endif()

target_sources(lanewise_gpu PRIVATE device.cpp runtime.cu)
set_target_properties(lanewise_gpu PROPERTIES CUDA_RUNTIME_LIBRARY Static CUDA_VISIBILITY_PRESET hidden)
if(NOT CMAKE_CUDA_ARCHITECTURES)
    # One PTX, which the driver compiles for later GPUs, and its code for Ampere, Ada and Hopper. CMake's own list
    # would make a PTX for each.
    set_property(SOURCE runtime.cu PROPERTY COMPILE_OPTIONS -arch=compute_80 -code=compute_80,sm_80,sm_90)
endif()
target_compile_options(lanewise_gpu PRIVATE
    $<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<BOOL:${LANEWISE_WERROR}>>:--Werror=all-warnings>)
