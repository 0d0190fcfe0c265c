#!/usr/bin/env node
import { enter } from './enter.js';

enter(() => import('./launch.js'));
