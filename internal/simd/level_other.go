//go:build !amd64 || purego

package simd

func supported() Level { return Go }
