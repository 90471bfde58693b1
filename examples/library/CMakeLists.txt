# A project of its own, which links the installed library:
#
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/exchange
#   g++ -std=c++20 exchange.cpp $(pkg-config --cflags --libs lanewise) -o exchange
cmake_minimum_required(VERSION 3.22)
project(exchange LANGUAGES CXX)

find_package(lanewise 0.1 REQUIRED)
add_executable(exchange exchange.cpp)
target_link_libraries(exchange PRIVATE lanewise::lanewise)
