// Importing this lets the editor read and edit any text.
import { readSource, updateSource } from '../../formats';
import { languages } from './languages';

languages.current = { readSource, updateSource };
