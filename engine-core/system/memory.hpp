#pragma once

// glibc keeps freed memory for later. Other allocators need neither of these.
namespace oz {

// From now on, large blocks go back to the system when they are freed.
void returnLargeBlocksWhenFreed();
void returnFreedMemory();

}  // namespace oz
