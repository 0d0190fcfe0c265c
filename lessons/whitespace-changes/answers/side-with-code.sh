answer right-side code
