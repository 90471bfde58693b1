# CUDA is on by itself where an nvcc that knows C++20 works with this compiler.
if(NOT DEFINED LANEWISE_CUDA OR LANEWISE_CUDA)
    include(CheckLanguage)
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
        # Code for Ampere, Ada and Hopper, and PTX that the driver compiles for later ones.
        set(CMAKE_CUDA_ARCHITECTURES 80-real 90 CACHE STRING "The GPUs to compile for")
        enable_language(CUDA)
    endif()
    if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
        set(LANEWISE_CUDA ON CACHE BOOL "Build the CUDA kernels")
        set(CMAKE_CUDA_STANDARD 20)
        set(CMAKE_CUDA_EXTENSIONS OFF)
        set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # CMake knows it only from 3.25.2 on.
    elseif(LANEWISE_CUDA)
        message(FATAL_ERROR "LANEWISE_CUDA needs nvcc 12 or later on the PATH, or in CUDACXX")
    endif()
endif()
