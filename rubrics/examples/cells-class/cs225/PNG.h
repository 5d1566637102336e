// A picture that is never saved. It includes the headers that students count on getting from the course's own.
#pragma once
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "HSLAPixel.h"

using std::string;

namespace cs225 {
class PNG {
    unsigned wide, high;
    mutable std::vector<HSLAPixel> pixels;

public:
    PNG(unsigned width = 0, unsigned height = 0) : wide(width), high(height), pixels(width * height) {}
    unsigned width() const { return wide; }
    unsigned height() const { return high; }
    HSLAPixel &getPixel(unsigned x, unsigned y) const { return pixels.at(y * wide + x); }
    void resize(unsigned width, unsigned height) { *this = PNG(width, height); }
    bool readFromFile(const string &) { return false; }
    bool writeToFile(const string &) { return true; }
};
}
